/** From findings to a verified plan, and from a plan to a journalled write that can be undone. */
package dev.yarnmend.plan;
