"""The lab's pages. They ask and draw; every rule and every statistic is in `tischrunde.lab`."""
