"""Rebuilds both files in assets/revision. See README.md."""

import train_adapter
import train_screen

if __name__ == "__main__":
    train_screen.main()
    train_adapter.train()
