/** The operator's settings. {@link Setting} is the one definition of each. */
package dev.yarnmend.settings;
