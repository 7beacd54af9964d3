from tests.rulesets.kerr.rules.skills.test_skills import calm
from tischrunde.rulesets.kerr.web.skills.tiles import tiles


def test_magic_skills_have_no_tile_beside_their_real_action():
    world = calm(A={"skills": ("gather_energy", "shard_magic", "healing")}).world
    assert tiles(world, "A").keys() & set(world.figure("A").skills) == {"healing"}
