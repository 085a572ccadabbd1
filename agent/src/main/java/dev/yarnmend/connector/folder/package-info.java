/** A configuration folder or a lone file, on the disk or in memory. */
package dev.yarnmend.connector.folder;
