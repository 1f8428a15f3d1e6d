#!/usr/bin/env bash
# Run a command beside a one-node Slurm. It needs root, and fresh network, mount and process
# namespaces (`unshare --net --mount --pid --fork --mount-proc`), so it touches nothing else.
set -euo pipefail

ip link set lo up
ip address add 127.0.0.2/8 dev lo # without a second address, Slurm's name lookups fail
for folder in /etc/slurm /etc/munge /run; do mount -t tmpfs -o mode=755 tmpfs "$folder"; done
mkdir -p /run/munge /run/slurm/{state,spool}

head -c 1024 /dev/urandom > /etc/munge/munge.key
chmod 600 /etc/munge/munge.key
munged --force --log-file /run/munge/log --seed-file /run/munge/seed

cat > /etc/slurm/slurm.conf << CONFIG
ClusterName=test
SlurmctldHost=$(hostname -s)(127.0.0.1)
SlurmUser=root
StateSaveLocation=/run/slurm/state
SlurmdSpoolDir=/run/slurm/spool
SlurmctldLogFile=/run/slurm/slurmctld.log
SlurmdLogFile=/run/slurm/slurmd.log
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
SelectType=select/cons_tres
SelectTypeParameters=CR_Core_Memory
SchedulerParameters=batch_sched_delay=0
SlurmdParameters=config_overrides
NodeName=$(hostname -s) NodeAddr=127.0.0.1 CPUs=2 RealMemory=16000
PartitionName=main Nodes=ALL Default=YES MaxTime=INFINITE State=UP
CONFIG
slurmctld
slurmd
timeout 60 bash -c 'until sinfo --noheader --format %t | grep -qx idle; do sleep 1; done'

"$@"
squeue --noheader --states all --format 'slurm job %i %T %m %l'
