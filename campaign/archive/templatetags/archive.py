from django import template

from campaign.archive.deletion import deleted_seats

register = template.Library()
register.filter(deleted_seats)
