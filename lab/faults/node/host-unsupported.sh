# The kubelet of node-1 is not told that it is in a user namespace, and cannot set the kernel's flags.
expect=kubelet.host-unsupported object=Node/node-1 takes=node-1 seen_in=journal
inject() { restart_unit kubelet --feature-gates KubeletInUserNamespace=false; }
# Each start renews the node's lease, so the node may stay Ready.
symptom() { prints 'Main process exited' journalctl -q --since "$(<"$STATE/faults/$NS/.since")" UNIT=kubelet.service; }
repair() { restart_unit kubelet; }
recovered() { node_recovered node-1; }
