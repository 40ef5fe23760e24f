"""One question over a whole family, on Dask."""
