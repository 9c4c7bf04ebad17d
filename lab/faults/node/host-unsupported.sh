# The kubelet of node-1 is not told that it is in a user namespace, and cannot set the kernel's flags.
expect=kubelet.host-unsupported object=Node/node-1 takes=node-1 seen_in=journal
# Each start renews the node's lease, so the node would stay Ready if it had not been lost first.
inject() {
  stop_unit kubelet
  await "node-1 is lost" node_ready node-1 Unknown
  start_unit kubelet --feature-gates KubeletInUserNamespace=false
}
symptom() { prints 'Main process exited' journalctl -q --since "$(<"$STATE/faults/$NS/.since")" UNIT=kubelet.service; }
repair() { restart_unit kubelet; }
recovered() { node_recovered node-1; }
