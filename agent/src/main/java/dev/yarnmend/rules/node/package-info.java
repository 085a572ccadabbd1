/** Rules about a NodeManager's services, disks and container executor. */
package dev.yarnmend.rules.node;
