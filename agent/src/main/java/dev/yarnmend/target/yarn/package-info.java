/** What a rollout needs to know of YARN's daemons, and how they are found. */
package dev.yarnmend.target.yarn;
