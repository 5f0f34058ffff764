"""A game for tests to record: the arena's boss, whom a player nears, hits and leaves every 100 ticks.

    python3 duel.py FILE TICKS [SECONDS_KEPT]    plays boss.brain, and writes its recording
"""

import ctypes
import sys
from ctypes import c_char_p, c_double, c_int, c_int64, c_size_t, c_uint64, c_void_p
from pathlib import Path

from support import BIN

LEAF, CONDITION, SERVICE = 0, 1, 2
Callback = ctypes.CFUNCTYPE(c_int, c_void_p, c_int, c_void_p)


class Code(ctypes.Structure):
    _fields_ = [("start", c_void_p), ("tick", Callback), ("stop", c_void_p), ("data", c_void_p), ("is_pure", c_int)]


def recording(ticks: int, seconds_kept: float = 60) -> bytes:
    runtime = ctypes.CDLL(str(BIN.parent / "lib/libmazekit-runtime.so"))
    runtime.mazekit_load.restype = runtime.mazekit_new_agent.restype = c_void_p
    runtime.mazekit_name.restype = c_char_p
    compiled = Path("boss.brain").read_bytes()
    brain = c_void_p(runtime.mazekit_load(compiled, c_size_t(len(compiled)), None))
    succeeds, holds = Code(tick=Callback(lambda *_: 0)), Code(tick=Callback(lambda *_: 1))
    for kind, code in ((LEAF, succeeds), (CONDITION, holds), (SERVICE, succeeds)):
        index = 0
        while name := runtime.mazekit_name(brain, kind, index):
            runtime.mazekit_bind(brain, kind, name, ctypes.byref(code), None)
            index += 1
    agent = c_void_p(runtime.mazekit_new_agent(brain, c_uint64(1), None, None))
    distance, health, hit = (runtime.mazekit_slot(brain, name, None) for name in (b"distance", b"health", b"hit"))

    runtime.mazekit_record(agent, c_double(seconds_kept), c_size_t(0))
    for tick in range(ticks):
        runtime.mazekit_set_number(agent, distance, c_double(abs(50 - tick % 100) / 5))
        runtime.mazekit_set_number(agent, health, c_double(10 - (tick + 45) // 100))
        if tick % 100 == 55:
            runtime.mazekit_send(agent, hit, None)
        runtime.mazekit_tick(agent, c_int64(tick * 50_000))

    written = ctypes.create_string_buffer(runtime.mazekit_recording(agent, None, c_size_t(0)))
    runtime.mazekit_recording(agent, written, c_size_t(len(written)))
    return written.raw


if __name__ == "__main__":
    Path(sys.argv[1]).write_bytes(recording(*map(int, sys.argv[2:])))
