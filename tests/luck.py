from random import Random, SystemRandom
from unittest.mock import patch


def luck(seed):
    """The server's dice and all tokens come from the system's randomness, which no seed reaches."""
    chance = Random(seed)
    return patch.multiple(
        SystemRandom, random=chance.random, getrandbits=chance.getrandbits, randbytes=chance.randbytes
    )
