"""The verifier: admits a proof, runs it, and connects its facts to the answer."""

from cluewright.tools.assumptions import Grade
from cluewright.tools.verifier.verdict import Verdict, verify

__all__ = ["Grade", "Verdict", "verify"]
