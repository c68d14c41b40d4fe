apiVersion: v2
name: fleetgate
description: Runs the ingress of a fleet of Kubernetes clusters on the dwara gateway
type: application
# make dist replaces both versions with that of the release.
version: 0.0.0-devel
appVersion: devel
kubeVersion: ">=1.30.0-0"
