"""Tampering with the log of a league's only race."""

from fnexx.store.packing import pack, unpack
from tests.support.leagues import sql


def rewrite_progress(change):
    ((blob,),) = sql("SELECT progress FROM race_log")
    data = unpack(blob)
    change(data)
    sql("UPDATE race_log SET progress = ?", pack(data))


def change_a_die(progress):
    dice = next(a[3] for a in progress["answers"] if a[0] == 1 and a[1] == "start")
    dice[0] = dice[0] % 6 + 1
