# PyTorch comes from conda-forge, whose build for processors is a tenth of the size of the default one.
channels: [conda-forge]
dependencies: [python=3.11, pytorch-cpu=2.13, pip]
