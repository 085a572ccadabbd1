/** YARN's own interfaces: its REST API, and the {@code yarn} command. */
package dev.yarnmend.connector.yarn;
