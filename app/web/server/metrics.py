"""Prometheus metrics. They are served on a port of their own, and name no table, player or seat."""

import logging

from prometheus_client import (
    CollectorRegistry,
    Counter,
    Gauge,
    Histogram,
    ProcessCollector,
    start_http_server,
)

from app.tables.runtime.runtime import Runtime

log = logging.getLogger("friday")


class Metrics:
    def __init__(self, runtime: Runtime) -> None:
        registry = self._registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        tables = Gauge("friday_tables", "Tables in this process's memory.", registry=registry)
        tables.set_function(lambda: len(runtime.rooms))
        away = Gauge("friday_database_away", "1 while the database does not answer.", registry=registry)
        away.set_function(lambda: runtime.database_away)
        self.sockets = Gauge("friday_sockets", "Open websockets.", registry=registry)
        self.moves = Histogram(
            "friday_move_seconds",
            "Time from receiving an action to having committed it.",
            buckets=(0.002, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5),
            registry=registry,
        )
        self.errors = Counter(
            "friday_errors", "Refusals and faults, by status.", ["status"], registry=registry
        )
        self.dropped = Counter(
            "friday_dropped_sockets", "Sockets dropped for not reading.", registry=registry
        )

    def serve(self, host: str, first_port: int, workers: int) -> None:
        """Each worker takes the first free port from `first_port` on."""
        for port in range(first_port, first_port + workers):
            try:
                start_http_server(port, host, self._registry)
            except OSError:
                continue
            return
        log.error("No metrics: port %s is taken. Choose another with --metrics-port.", first_port)
