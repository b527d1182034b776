"""The batch job. Planning and storage import no Ray, so a run with nothing to do starts none."""
