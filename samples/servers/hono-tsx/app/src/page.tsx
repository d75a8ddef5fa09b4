export const Page = ({ owner }: { owner?: string }) => (
  <main>
    <h1>Ferries of {owner}</h1>
    <img src="/public/logo.png" alt="" />
  </main>
);
