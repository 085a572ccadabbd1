/** Rules about the addresses at which daemons listen and are sought. */
package dev.yarnmend.rules.address;
