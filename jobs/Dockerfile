# The image for nightly-kuberay.yaml. From the repository's root:
#   docker build -f jobs/Dockerfile -t registry.example.com/evcoref:0.1.0 .
FROM rayproject/ray:2.61.0-py311-cpu
COPY --chown=ray pyproject.toml constraints.txt README.md /home/ray/source/
COPY --chown=ray evcoref /home/ray/source/evcoref
RUN pip install --no-cache-dir --constraint /home/ray/source/constraints.txt /home/ray/source
