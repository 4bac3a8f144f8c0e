/* A click on the figure's preview enlarges it around that point, and another fits it again. */
addEventListener("click", (event) => {
  if (!event.target.matches?.("#figure-preview img")) return;
  const { target: image, offsetX, offsetY } = event; // reading an offset lays the page out
  if (isinglass.view.get("figure_zoom") > 1) return isinglass.view.update({ figure_zoom: "" });
  // A fitted picture may be narrower or lower than its element.
  const aspect = image.naturalWidth / image.naturalHeight;
  const width = Math.min(image.width, image.height * aspect);
  const [across, down] = [(offsetX - (image.width - width) / 2) / width, (offsetY * aspect) / width];
  isinglass.view.update({ figure_zoom: "3" });
  const frame = image.parentElement;
  frame.scrollTo(across * image.width - frame.clientWidth / 2, down * image.height - frame.clientHeight / 2);
});
