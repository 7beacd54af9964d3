"""What a button shows on which a player chooses a character."""

from tischrunde.web.kit import Node, node


def character_face(name: str, action: str, *details: Node) -> Node:
    return node(
        "free-character-face",
        node("medallion", name[:2]),
        node("free-character-text", node("heading", name), *details),
        node("tone-critical", action),
    )
