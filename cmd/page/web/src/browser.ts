// The two ways in which text leaves the page.

export async function copyText(text: string): Promise<void> {
  const refusal = new Error("the browser refused to copy; try again, or select the text and press Ctrl+C");
  if (isSecureContext) {
    return navigator.clipboard.writeText(text).catch(() => Promise.reject(refusal));
  }
  // A page on plain HTTP, as on many intranets, has no navigator.clipboard.
  const onCopy = (event: ClipboardEvent) => {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
    event.stopPropagation();
  };
  addEventListener("copy", onCopy, { capture: true });
  // eslint-disable-next-line @typescript-eslint/no-deprecated
  const isCopied = document.execCommand("copy");
  removeEventListener("copy", onCopy, { capture: true });
  if (!isCopied) {
    throw refusal;
  }
}

export function downloadText(name: string, text: string): void {
  const link = document.createElement("a");
  link.download = name;
  link.href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  link.click();
  URL.revokeObjectURL(link.href);
}
