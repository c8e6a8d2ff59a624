"""Where the page is served."""

from pydantic import BaseModel, Field


class PageSettings(BaseModel, frozen=True):
    listen: str = Field("127.0.0.1", min_length=1, description="The address to listen on. 0.0.0.0 is every interface.")
    dashboard_port: int = Field(8000, ge=0, le=65535, description="The page's port. 0 picks a free one.")
    page_host: list[str] = Field([], description="Another host name by which browsers reach the page. Repeatable.")
