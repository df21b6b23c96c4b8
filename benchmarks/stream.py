"""CPU of following a live 1080p MJPEG stream, against only decoding each of its JPEGs.

    .venv/bin/python benchmarks/stream.py

Another process sends each film over loopback at its own pace, and all of this process is counted,
from a second after the stream opens. The first film is that of `camera.py`, and then ten seconds
of rest. In the second, each move starts from rest, at another moment between two looks: a piece
jumps from one frame to the next, or a bare fingertip slides the clock piece by an hour.

The peer is a new process that only decodes. Much of its time goes on getting memory from the system
for each picture, so the ratio is also given against this process, whose heap has room to spare.
"""

import multiprocessing
import socket
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from statistics import fmean

import cv2
import numpy as np
from camera import FPS, LATE_S, SIZE, cases

from vision import Layout, Report, Watch, open_source
from vision.opencv import Image

MOST_RATIO = 0.3
QUALITY, REST_S, OPENING_S = 85, 10, 1
PEER_DECODES_EVERY = 5


@dataclass(frozen=True)
class Recording:
    """`due` has the second of the film by which each token and place must have been told."""

    name: str
    layout: Layout
    jpegs: list[bytes]
    due: dict[tuple[str, str], float]


def encoded(image: Image) -> bytes:
    return cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, QUALITY])[1].tobytes()


def play() -> Recording:
    _, layout, film = next(cases())
    jpegs = [encoded(frame.image) for frame in film.frames()]
    jpegs += jpegs[-FPS:] * REST_S
    return Recording("Play", layout, jpegs, {(it.token, it.at): it.latest for it in film.due})


def slight_moves() -> Recording:
    sys.path.append(str(Path(__file__).parents[1]))
    drawing, filming = import_module("tests.drawing"), import_module("tests.vision.filming")
    camera = drawing.Camera(distance_mm=900, focal_px=1800, size=SIZE)
    places = {"katie": "A4", "clock": "hour-0"}
    jpegs: list[bytes] = []
    due = dict.fromkeys(places.items(), float(OPENING_S))

    def rest(frames: int) -> None:
        picture = drawing.photograph(drawing.standing(**places), camera)
        grainy = [encoded(drawing.noisy(picture, 2, seed)) for seed in range(2)]
        jpegs.extend(grainy[index % 2] for index in range(frames))

    def move(token: str, place: str, then_rest: int) -> None:
        places[token], due[token, place] = place, len(jpegs) / FPS + LATE_S
        rest(then_rest)

    rest(REST_S * FPS)
    for turn, column in enumerate("BCDE"):
        move("katie", f"{column}4", FPS + turn)
        hours = f"hour-{turn}", f"hour-{turn + 1}"
        jpegs += map(encoded, filming.nudged("clock", *hours, camera, katie=places["katie"]))
        move("clock", hours[1], FPS + turn)
    return Recording("Slight moves", drawing.LAYOUT, jpegs, due)


def serve(server: socket.socket, jpegs: list[bytes], begins_at: float) -> None:
    with server.accept()[0] as client:
        client.recv(4096)
        client.sendall(b"HTTP/1.0 200 OK\r\nContent-Type: multipart/x-mixed-replace\r\n\r\n")
        for index, jpeg in enumerate(jpegs):
            time.sleep(max(begins_at + index / FPS - time.monotonic(), 0))
            client.sendall(b"--frame\r\nContent-Length: %d\r\n\r\n%s\r\n" % (len(jpeg), jpeg))


def seconds_to_decode(jpeg: bytes) -> float:
    start = time.process_time()
    cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR)
    return time.process_time() - start


def follow(film: Recording) -> bool:
    told: list[tuple[tuple[str, str], float]] = []
    begins_at, seconds = time.monotonic() + 0.2, len(film.jpegs) / FPS

    def note(report: Report) -> None:
        told.extend(((it.token, it.at), time.monotonic() - begins_at) for it in report.sightings)

    with socket.create_server(("127.0.0.1", 0)) as server:
        arguments = server, film.jpegs, begins_at
        (
            sender := multiprocessing.get_context("fork").Process(target=serve, args=arguments)
        ).start()
        watch = Watch(open_source(f"127.0.0.1:{server.getsockname()[1]}/video"), film.layout, note)
    watch.start()
    time.sleep(max(begins_at + OPENING_S - time.monotonic(), 0))
    start = time.process_time()
    sender.join()
    ours = time.process_time() - start
    watch.stop()

    a_frame, sample = ours / (seconds - OPENING_S) / FPS, film.jpegs[::PEER_DECODES_EVERY]
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as fresh:
        ratio = a_frame / fmean(fresh.map(seconds_to_decode, sample))
    warm_ratio = a_frame / fmean(map(seconds_to_decode, sample))
    unmet = dict(film.due)
    faults = [f"false or late: {it} at {at:.2f} s" for it, at in told if at > unmet.pop(it, 0)]
    faults += [f"missed: {it}" for it in unmet]
    waits = [at - film.due[it] + LATE_S for it, at in told if film.due.get(it, 0) > OPENING_S]
    print(
        f"{film.name}: {a_frame * FPS:.1%} of a core, {ratio:.2f} times the cost of "
        f"decoding every frame ({warm_ratio:.2f} with a warm heap). "
        f"The slowest of {len(waits)} moves was told "
        f"{max(waits, default=0) * 1000:.0f} ms after the hand had gone.",
        *faults,
        sep="\n  ",
        flush=True,
    )
    return ratio <= MOST_RATIO and not faults


def main() -> None:
    met = [follow(record()) for record in (play, slight_moves)]
    sys.exit(not all(met))


if __name__ == "__main__":
    main()
