from tests.campaign.conftest import table

__all__ = ["table"]
