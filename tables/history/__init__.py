"""What the database says about rounds already played: lists, grades, charts, downloads and shoe checks."""
