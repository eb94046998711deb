from django.db import models


class Player(models.Model):
    """A browser that has sat down or hosted. A row of its own, so that an account could claim it."""

    id = models.CharField(primary_key=True, max_length=32)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.id
