// <script src="../assets/recall.js" defer></script>
// <div class="recall"><p>Question to answer from memory?</p><div class="answer">A good answer.</div></div>
// The learner answers, compares and marks it. A last line sums up the marks, to tell the teacher.
{
  const cards = [...document.querySelectorAll(".recall")];
  const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
  const summary = make("p", { role: "status" });
  cards.at(-1)?.after(summary);

  const sumUp = () => {
    const marked = (mark) => cards.filter((card) => card.dataset.mark === mark);
    const missed = marked("wrong").map((card) => card.firstElementChild.textContent);
    summary.textContent = `Tell your teacher: recalled ${marked("right").length} of ${cards.length}.`;
    if (missed.length > 0) summary.append(` Missed: ${missed.join(" ")}`);
  };

  for (const card of cards) {
    const answer = card.querySelector(".answer");
    if (!answer) continue;
    const reveal = make("button", { textContent: "Show the answer" });
    const marks = Object.entries({ right: "I had it", wrong: "I missed it" }).map(([mark, textContent]) =>
      make("button", {
        textContent,
        onclick({ target }) {
          for (const button of marks) button.className = button === target ? mark : "";
          card.dataset.mark = mark;
          sumUp();
        },
      }),
    );
    answer.hidden = true;
    answer.before(make("textarea", { ariaLabel: "Your answer", placeholder: "From memory…" }), reveal);
    reveal.onclick = () => {
      answer.hidden = false;
      reveal.remove();
      card.append(...marks);
      marks[0].focus();
    };
  }
}
