from django.db import models


class SetAsideRecord(models.Model):
    """A record that could not be written. It waits here, blocking nothing, until an operator retries it."""

    entry_id = models.CharField(max_length=48, unique=True)
    table_code = models.CharField(max_length=64, db_index=True)
    payload = models.BinaryField()
    error = models.TextField()
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        verbose_name = "set-aside record"

    def __str__(self) -> str:
        return f"{self.table_code} {self.entry_id}"
