"""A relay on loopback that cuts each connection after some thousands of bytes, wherever in a frame that is."""

import random
import select
import socket
import threading


class Cutter:
    def __init__(self, server, seed):
        self.server = ("127.0.0.1", int(server.split(":")[1]))
        self.random = random.Random(seed)
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.address = f"127.0.0.1:{self.listener.getsockname()[1]}"
        self.cuts = 0

    def __enter__(self):
        threading.Thread(target=self.accept, daemon=True).start()
        return self

    def __exit__(self, *_):
        self.listener.shutdown(socket.SHUT_RDWR)
        self.listener.close()

    def accept(self):
        try:
            while True:
                client = self.listener.accept()[0]
                threading.Thread(target=self.relay, args=(client, self.random.randrange(3000, 8000)),
                                 daemon=True).start()
        except OSError:
            pass

    def relay(self, client, budget):
        with client, socket.create_connection(self.server) as server:
            other = {client: server, server: client}
            for end in other:
                end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            while budget:
                end = select.select(list(other), [], [])[0][0]
                try:
                    data = end.recv(budget)
                    end.setsockopt(socket.IPPROTO_TCP, socket.TCP_QUICKACK, 1)
                    other[end].sendall(data)
                except ConnectionError:
                    return
                if not data:
                    return
                budget -= len(data)
            self.cuts += 1
