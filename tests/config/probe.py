import asyncio
import threading

from asgiref.sync import async_to_sync
from django.contrib.auth import login
from django.contrib.auth.models import User
from django.db import connection, transaction
from django.http import FileResponse, HttpResponse, JsonResponse, StreamingHttpResponse
from django.urls import path
from django.views.decorators.csrf import csrf_exempt

from config import urls
from config.urls import handler400, handler403, handler404, handler500  # noqa: F401

released, let_go, held = threading.Event(), threading.Event(), []
downloads_end, asked, downloading = threading.Event(), [], []


def where(request):
    async def loop_thread():
        await asyncio.sleep(0)
        return threading.current_thread().name

    User.objects.exists()
    kept = connection.connection
    return JsonResponse(
        {"connection": id(kept), "loop": async_to_sync(loop_thread)(), "ip": request.META["REMOTE_ADDR"]}
    )


def stream(request):
    """Its second half waits until the client has had the first, and reads a cursor opened before the wait."""

    def parts():
        with connection.cursor() as cursor:
            cursor.execute("SELECT 'end'")
            yield b"x" * 100_000
            yield cursor.fetchone()[0] if released.wait(30) else "gathered"

    return StreamingHttpResponse(parts())


def long_download(request):
    def parts():
        downloading.append(request)
        yield "whole" if downloads_end.wait(60) else "never ended"

    asked.append(request)
    return StreamingHttpResponse(parts())


def downloads(request):
    if request.method == "POST":
        downloads_end.set()
    return JsonResponse([len(asked), len(downloading)], safe=False)


def release(request):
    released.set()
    return HttpResponse()


def hold(request):
    held.append(request.method)
    return HttpResponse(status=200 if let_go.wait(30) else 504)


def holding(request):
    if request.method == "POST":
        let_go.set()
    return HttpResponse(str(len(held)))


def fail(request, token):
    raise RuntimeError(f"broken at {request.get_full_path()}")


@csrf_exempt
def upload(request):
    return HttpResponse(str(request.FILES["file"].size if request.FILES else len(request.body)))


@csrf_exempt
@transaction.atomic
def pair(request, name):
    User.objects.create(username=f"pair-{name}-a")
    User.objects.create(username=f"pair-{name}-b")
    return HttpResponse()


def enter(request, name):
    login(request, User.objects.create(username=name))
    return HttpResponse()


urlpatterns = [
    path("probe/where/", where),
    path("probe/stream/", stream),
    path("probe/download/", long_download),
    path("probe/downloads/", downloads),
    path("probe/release/", release),
    path("probe/hold/", hold),
    path("probe/holding/", holding),
    path("probe/file/", lambda request: FileResponse(open(__file__, "rb"))),  # noqa: SIM115
    path("probe/upload/", upload),
    path("probe/import/", upload),
    path("probe/pair/<name>/", pair),
    path("probe/enter/<name>/", enter),
    path("probe/me/", lambda request: HttpResponse(request.user.get_username())),
    path("probe/html/", lambda request: HttpResponse("<p>Сумерки</p>" * 100)),
    path("probe/json/", lambda request: JsonResponse({"words": ["dusk"] * 100})),
    path("probe/picture/", lambda request: HttpResponse(b"\0" * 1000, content_type="image/webp")),
    path("seat/<token>/fail/", fail),
    *urls.urlpatterns,
]
