#!/usr/bin/env python
from campaign.hosting.cli import main

if __name__ == "__main__":
    main()
