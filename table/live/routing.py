from typing import Any

from django.urls import path

from table.live.consumers import FeedConsumer

_feed: Any = FeedConsumer.as_asgi()

websocket_urlpatterns = [
    path("ws/campaigns/<int:campaign_id>/feed/", _feed),
    path("ws/display/<slug:token>/feed/", _feed),
]
