from django.urls import path

from sheets.accounts import views

urlpatterns = [
    path("", views.account, name="account"),
    path("new/", views.register, name="register"),
    path("sign-in/", views.sign_in, name="sign_in"),
    path("sign-out/", views.sign_out, name="sign_out"),
    path("sign-out/everywhere/", views.sign_out_everywhere, name="sign_out_everywhere"),
    path("password/", views.change_password, name="change_password"),
    path("delete/", views.delete, name="delete_account"),
]
