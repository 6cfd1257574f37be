from django.apps import AppConfig


class ToyConfig(AppConfig):
    name = "tests.toy"

    def ready(self):
        from sheets.systems import register
        from tests.toy.system import TOY

        register(TOY)
