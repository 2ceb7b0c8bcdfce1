agent:
  entrypoint_file: port.py
  setup: uv pip install -r requirements.txt # or pip install
  required_env: [OPENAI_API_KEY]
  env: { OPENAI_AGENTS_DISABLE_TRACING: '1' }
tools: ../shop/tools.yaml
world: ../shop/world.yaml
scenarios: ../shop/scenarios.yaml
gate:
  block_on_regression: true
  block_on_constraint: true
