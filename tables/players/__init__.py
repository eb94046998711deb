"""One person across browsers: private links, merging, signing out, and their own data."""
