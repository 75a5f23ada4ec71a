"""The games and boards that come with the product, as TOML files."""
