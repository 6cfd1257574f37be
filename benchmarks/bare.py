"""The yardstick: a server that only passes each message on to its other sockets. It prints its port."""

import asyncio

from websockets.asyncio.server import ServerConnection, broadcast, serve

from benchmarks.client import HOST


async def relay(socket: ServerConnection) -> None:
    async for message in socket:
        broadcast(socket.server.connections - {socket}, message)


async def main() -> None:
    async with serve(relay, HOST, 0, compression=None) as server:
        print(next(iter(server.sockets)).getsockname()[1], flush=True)
        await server.serve_forever()


if __name__ == "__main__":
    asyncio.run(main())
