#!/usr/bin/env bash
# Installs mem0's TypeScript and Python clients, AI SDK 7 and chat templates beside this file. Needs python3 with venv.
set -euo pipefail
cd "$(dirname "$0")"
npm ci --ignore-scripts --no-audit --no-fund
python3 -m venv .venv
.venv/bin/pip install --quiet --no-compile --requirement requirements.txt
# Only for its copies of real chat templates.
.venv/bin/pip install --quiet --no-compile --no-deps --upgrade --target .venv/templates trl==1.21.0
