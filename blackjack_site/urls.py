from django.contrib import admin
from django.urls import include, path
from django.views.decorators.cache import cache_control
from django.views.decorators.http import conditional_page
from django.views.i18n import JavaScriptCatalog, set_language

from tables.admin.sign_in import sign_in

# One address serves every language, so browsers ask each time and usually get a 304.
catalog = cache_control(private=True, no_cache=True)(
    conditional_page(JavaScriptCatalog.as_view(packages=["tables"]))
)

urlpatterns = [
    path("", include("tables.urls")),
    path("admin/login/", sign_in),
    path("admin/", admin.site.urls),
    path("language/", set_language, name="set_language"),
    path("catalog.js", catalog, name="javascript-catalog"),
]
