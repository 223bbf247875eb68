from random import Random, SystemRandom
from unittest.mock import patch


def luck(seed):
    """The server's dice and all tokens come from the system's randomness, which no seed reaches."""
    # Apart, since a browser's polls draw tokens at no set time.
    tokens, dice = Random(seed), Random(f"dice {seed}")
    return patch.multiple(
        SystemRandom,
        random=tokens.random,
        getrandbits=tokens.getrandbits,
        randbytes=tokens.randbytes,
        randint=dice.randint,
    )
