// <script src="../assets/quiz.js" defer></script>
// <div class="quiz"><p>Question?</p>
//   <button data-correct data-why="Why it is right.">Choice</button>
//   <button data-why="The mistake behind it.">Choice</button></div>
for (const quiz of document.querySelectorAll(".quiz")) {
  const verdict = quiz.appendChild(document.createElement("p"));
  verdict.role = "status";
  for (const choice of quiz.querySelectorAll("button")) {
    choice.addEventListener("click", () => {
      const isRight = choice.hasAttribute("data-correct");
      choice.classList.add(isRight ? "right" : "wrong");
      verdict.textContent = `${isRight ? "Right." : "Not quite."} ${choice.dataset.why ?? ""}`.trim();
    });
  }
}
