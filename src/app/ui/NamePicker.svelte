<script lang="ts">
  const SUGGESTIONS = 30;

  interface Props {
    label: string;
    names: readonly string[];
    value?: string;
    placeholder?: string;
    /** With this it is a required field of a form. */
    field?: string;
    onpick?: (name: string) => void;
  }
  const { label, names, value = '', placeholder, field, onpick }: Props = $props();
  const id = $props.id();
  let typed = $derived(value);
  const suggestions = $derived.by(() => {
    const wanted = typed === value ? '' : typed.toLowerCase();
    return [...new Set(names.filter((name) => name.toLowerCase().includes(wanted)).slice(0, SUGGESTIONS))];
  });
</script>

<label class={{ field }}>
  <span class={{ unseen: placeholder }}>{label}</span>
  <input
    list={id}
    name={field}
    required={field !== undefined}
    size="16"
    autocomplete="off"
    {placeholder}
    bind:value={typed}
    onchange={() => {
      if (typed.trim()) onpick?.(typed.trim());
    }}
  />
</label>
<datalist {id}>
  {#each suggestions as name (name)}<option value={name}></option>{/each}
</datalist>
