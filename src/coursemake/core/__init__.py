"""What every layer shares: contracts, errors, digests, files and lesson text."""
