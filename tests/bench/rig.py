"""A real borough-server on loopback, with its store on, for the benchmarks to measure."""

import json
import os
import resource
import socket
import ssl
import struct
import subprocess
import tempfile
import time
import urllib.request
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
BIN = Path(os.environ.get("BOROUGH_BIN", ROOT / "build/release/bin"))
LARGE_CITIES = ["haight", "kobe", "rio_de_janeiro", "hamburg", "tokyo", "boston"]
SETTLING_SECONDS = 4
MEASURED_SECONDS = 12.8  # Whole cycles, and whole runs of unwatched cities.
FRAMES_PER_SECOND = 20

Figures = dict[str, float]


def report(name: str, ours: float, unit: str, peer: float | None = None) -> None:
    figure: dict[str, Any] = {"name": name, "unit": unit, "ours": round(ours, 2), "peer": peer}
    if peer and ours:
        figure["ratio"] = round(peer / ours, 2)
    print(json.dumps(figure), flush=True)


def milliseconds(action: Callable[[], object]) -> float:
    began = time.monotonic()
    action()
    return 1000 * (time.monotonic() - began)


class Rig:
    """A server and a load generator, each in a process of its own."""

    def __init__(self, data: Path, processes: ExitStack, tls: bool) -> None:
        self.data, self.processes = data, processes
        self.scheme, self.options = ("https", self.make_certificate()) if tls else ("http", [])
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.address = f"127.0.0.1:{probe.getsockname()[1]}"
        self.start_server()
        self.load = self.start_load()

    def make_certificate(self) -> list[object]:
        key, certificate = self.data / "key.pem", self.data / "certificate.pem"
        subprocess.run(["openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt",
                        "ec_paramgen_curve:P-256", "-noenc", "-subj", "/CN=Borough", "-addext",
                        "subjectAltName=IP:127.0.0.1", "-keyout", key, "-out", certificate],
                       check=True, capture_output=True)
        return ["--certificate", certificate, "--certificate-key", key]

    def start_load(self) -> subprocess.Popen[str]:
        """Real viewers have computers of their own, so these let the server go first."""
        return self.start("nice", "-n", 15, BIN / "load-generator", self.data / "admin.link")

    def start(self, *command: object, quiet: bool = False) -> subprocess.Popen[str]:
        process = self.processes.enter_context(subprocess.Popen(
            [str(word) for word in command], stdin=subprocess.PIPE, stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL if quiet else None, text=True, bufsize=1))
        self.processes.callback(process.kill)
        return process

    def start_server(self) -> None:
        self.server = self.start(BIN / "borough-server", "serve", "--data", self.data, "--listen",
                                 self.address, *self.options, quiet=True)
        assert self.server.stdout
        if not self.server.stdout.readline():
            raise RuntimeError("the server did not start")

    def stop_server(self) -> None:
        self.server.terminate()
        self.server.wait()

    def order(self, *words: object, load: subprocess.Popen[str] | None = None) -> Figures:
        load = load or self.load
        assert load.stdin and load.stdout
        print(*(f'"{word}"' if isinstance(word, Path) else word for word in words),
              file=load.stdin)
        answer: Figures = json.loads(load.stdout.readline())
        return answer

    def memory_kb(self) -> float:
        pages = int(Path(f"/proc/{self.server.pid}/statm").read_text().split()[1])
        return pages * resource.getpagesize() / 1000

    def counters(self) -> Figures:
        trusted = ssl.create_default_context(cafile=self.data / "certificate.pem"
                                             ) if self.options else None
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}),
                                             urllib.request.HTTPSHandler(context=trusted))
        with direct.open(f"{self.scheme}://{self.address}/metrics") as page:
            lines = page.read().decode().splitlines()
        threads = Path(f"/proc/{self.server.pid}/task").glob("*/schedstat")
        return {**{line.split()[0]: float(line.split()[1]) for line in lines if line[0] != "#"},
                "cpu": sum(int(thread.read_text().split()[0]) for thread in threads) / 1e9,
                "seconds": time.monotonic(), **self.order("tally", 0)}

    def change_since(self, before: Figures) -> Figures:
        return {name: value - before[name] for name, value in self.counters().items()}

    def rates(self) -> Figures:
        """How much each counter rises in a second, once things have settled."""
        time.sleep(SETTLING_SECONDS)
        before = self.counters()
        time.sleep(MEASURED_SECONDS)
        change = self.change_since(before)
        return {name: value / change["seconds"] for name, value in change.items()}


@contextmanager
def new_rig(tls: bool = False) -> Iterator[Rig]:
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    with tempfile.TemporaryDirectory(dir=ROOT / "build") as data, ExitStack() as processes:
        yield Rig(Path(data), processes, tls)


def ninefold(city: Path, folder: Path) -> Path:
    """Writes a .cty file of the city repeated over 360 x 300."""
    header_bytes, column = 3120, struct.calcsize("100H")
    data = city.read_bytes()
    columns = [data[at:at + column] for at in range(header_bytes, len(data), column)]
    large = folder / f"{city.stem}_ninefold.cty"
    large.write_bytes(data[:header_bytes] + 3 * b"".join(3 * each for each in columns))
    return large
