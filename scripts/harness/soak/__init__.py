"""Many tables playing while processes are killed, then a check that nothing was lost or doubled."""
