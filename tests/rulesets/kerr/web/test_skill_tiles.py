from tests.rulesets.kerr.rules.skills.test_skills import calm
from tischrunde.rulesets.kerr.web.skills.tiles import rollable_skills


def test_magic_skills_have_no_tile_beside_their_real_action():
    world = calm(A={"skills": ("gather_energy", "shard_magic", "healing")}).world
    assert rollable_skills(world, "A").keys() & set(world.figure("A").skills) == {"healing"}
