"""The field by which views/resent_forms.py knows a form that it has seen."""

import secrets

from django import template
from django.utils.html import format_html

register = template.Library()


@register.simple_tag
def form_id() -> str:
    return format_html('<input type="hidden" name="form_id" value="{}">', secrets.token_hex(8))
