"""Runs mini-swe-agent on the job given on standard input. Its own Python runs this file.

It has its own prompts for models without tool calls, and its own bubblewrap, with no network.
"""

import json
import os
import sys

os.environ |= {"LITELLM_LOCAL_MODEL_COST_MAP": "True", "MSWEA_SILENT_STARTUP": "1"}

import yaml
from minisweagent.agents.default import DefaultAgent
from minisweagent.config import builtin_config_dir
from minisweagent.environments.extra.bubblewrap import BubblewrapEnvironment
from minisweagent.models.litellm_textbased_model import LitellmTextbasedModel

job = json.load(sys.stdin)
config = yaml.safe_load((builtin_config_dir / "mini_textbased.yaml").read_text("utf-8"))
config["model"]["model_kwargs"] |= {"api_base": job["url"], "api_key": job["key"]}
model = LitellmTextbasedModel(
    model_name="openai/local", cost_tracking="ignore_errors", **config["model"]
)
config["environment"]["env"]["PATH"] = f"{job['python'][0]}/bin:/usr/bin:/bin"
environment = BubblewrapEnvironment(cwd=job["repo"], **config["environment"])
environment.config.wrapper_args += ["--unshare-all", "--die-with-parent", "--cap-drop", "ALL"]
for folder in job["python"]:
    environment.config.wrapper_args += ["--ro-bind", folder, folder]
DefaultAgent(model, environment, output_path=job["record"], **config["agent"]).run(job["goal"])
