from django import template

from campaign.archive.deleting import restorable_by

register = template.Library()
register.filter("restorable", restorable_by)
