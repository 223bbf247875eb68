from django import template

from campaign.archive.deleting import deleted_seats

register = template.Library()
register.filter(deleted_seats)
