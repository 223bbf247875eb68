from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import LogoutView
from django.urls import include, path

from campaign.accounts.views import account, members, sign_in

in_campaign = [
    path("", members.members, name="members"),
    path("leave/", members.leave, name="leave"),
    path("invite/", members.invite, name="invite"),
    path("invitations/<int:invitation_id>/qr.svg", members.qr_code, name="invitation_qr"),
    path("invitations/<int:invitation_id>/revoke/", members.revoke, name="revoke_invitation"),
    path("<int:seat_id>/rank/", members.rank, name="member_rank"),
    path("<int:seat_id>/remove/", members.remove, name="remove_member"),
    path("<int:seat_id>/hand-over/", members.hand_over, name="hand_over_seat"),
]

urlpatterns = [
    path("sign-in/", sign_in.sign_in, name="sign_in"),
    path("sign-out/", login_not_required(LogoutView.as_view()), name="sign_out"),
    path("welcome/", sign_in.first_account, name="first_account"),
    path("join/", sign_in.join, name="join"),
    path("password/", sign_in.set_password, name="set_password"),
    path("password/forgotten/", sign_in.forgotten, name="forgotten_password"),
    path("account/", account.account, name="account"),
    path("account/delete/", account.delete_account, name="delete_account"),
    path("c/<int:campaign_id>/members/", include(in_campaign)),
]
