/** Results as text, JSON, HTML, SARIF and patches. */
package dev.yarnmend.report;
